<?xml version="1.0" encoding="UTF-8"?>
<!-- This text is model-written and fictional: all people, places and events are invented. -->
<articles>
  <article id="en-01">
    <author>Suria Melatih</author>
    <date>2023-10-02</date>
    <headline>RM18.3 million to upgrade Lubuk Semarin road</headline>
    <content>
The main road between Lubuk Semarin and Pekan Jelutih will be upgraded next year. The project costs RM18.3 million and is expected to be completed within 16 months.

Bina Semarin Sdn. Bhd. director Dato' Lau Hock Ming said the work would begin in January. He said 12.4 kilometres of the road was damaged in the floods.

"The safety of the drivers is our priority," he told reporters. The project will benefit 6,500 residents in ten villages.

A driver, Fadzil Roban, 41, said he welcomed the project. The road will be closed to heavy vehicles for two months. Drivers are advised to use the old road through Padang Rembiga.
    </content>
  </article>
  <article id="en-02">
    <author>Suria Melatih</author>
    <date>2023-08-03</date>
    <headline>Strong winds halt Pulau Sentigar ferry</headline>
    <content>
The ferry service between Kuala Tembira and Pulau Sentigar was suspended on Thursday. Strong winds since early morning caused the waves to reach 2.8 metres.

Laju Sentigar Sdn. Bhd. manager Irene Pau said 14 trips were cancelled. A total of 630 passengers were stranded at the jetty. "We have enough food and clean water for all passengers," she said.

She said the company would refund all fares this week. A passenger, Razak Muaran, 33, said he had waited for six hours.

Strong winds are expected to continue until Saturday. Passengers are advised to check the new schedule before going to the jetty.
    </content>
  </article>
  <article id="en-03">
    <author>Meena Thiruvel</author>
    <date>2023-01-09</date>
    <headline>Floods force 412 people from homes in Kuala Tembira</headline>
    <content>
A total of 412 people were evacuated after floods hit Kuala Tembira on Monday. Heavy rain since early morning caused Sungai Belanti to overflow.

District officer Datuk Ramlan Jusari said three relief centres had been opened. He said the victims were from 96 families in five villages.

The water level of the river rose to 6.4 metres at noon. "We have enough food and clean water for four days," he told reporters. A resident, Salmah Derani, 58, said the water entered her house very quickly.

The main road to the town was closed to all vehicles. Heavy rain is expected to continue until Thursday.
    </content>
  </article>
  <article id="en-04">
    <author>Daniel Foo Kar Wen</author>
    <date>2023-09-18</date>
    <headline>Mobile clinic to serve Hulu Keranjit</headline>
    <content>
A mobile clinic service costing RM780,000 began in Hulu Keranjit on Monday. The service will benefit 2,150 residents in nine villages. Health officer Dr. Chin Mei Yoke said the clinic had one doctor and three nurses.

She said the clinic could treat 55 patients a day. "We need more nurses to help the residents," she said. Previously, the journey to the nearest hospital took three hours.

A farmer, Wahab Cenderai, 70, said he welcomed the new service. The clinic is open every day from 9 am to 3 pm. Patients are advised to bring their health records.
    </content>
  </article>
  <article id="en-05">
    <author>Joanne Tiong Ai Lin</author>
    <date>2023-01-31</date>
    <headline>New ferry for Pulau Kerinang</headline>
    <content>
A new ferry service between Tanjung Merbah and Pulau Kerinang began on Tuesday. The ferry can carry 180 passengers and 20 vehicles.

Feri Kerinang Sdn. Bhd. manager Anuar Selat said the journey took 35 minutes. He said the fare was RM6.50 for adults and RM3 for children.

"The safety of the passengers is our priority," he told reporters. The service will benefit 3,700 residents on the island. A passenger, Maimun Karang, 51, said she welcomed the new service.

The ferry operates every day from 7 am to 7 pm. Passengers are advised to buy their tickets early.
    </content>
  </article>
  <article id="en-06">
    <author>Aina Kemboja</author>
    <date>2023-08-17</date>
    <headline>Pulau Sentigar clinic to be upgraded</headline>
    <content>
The clinic in Pulau Sentigar will be upgraded next year. The project costs RM2.6 million and is expected to be completed within eight months. Health officer Dr. Azlina Pegaga said the work would begin in February.

She said the clinic now had only four beds, and the number of patients had risen to 70 a day. "We need more doctors on this island," she told reporters. The clinic will also receive a new boat to send patients to hospital.

A mother, Rohani Camar, 34, said she welcomed the project. Patients are advised to use the temporary clinic near the jetty.
    </content>
  </article>
  <article id="en-07">
    <author>Hafiz Senduk</author>
    <date>2023-11-27</date>
    <headline>Sungai Belanti ferry fare to rise</headline>
    <content>
The fare for the Sungai Belanti ferry will rise to RM2.40 next month. The new fare is 20 per cent higher than the old fare. Tambang Belanti Sdn. Bhd. manager Noraini Galah said the cost of fuel had increased.

She said 1,100 passengers used the service every day. "We will buy a new ferry next year," she told reporters. The new ferry can carry 90 passengers and eight vehicles.

A passenger, Sim Chee Wan, 29, said he was disappointed with the decision. The ferry operates every day from 6 am to 9 pm.
    </content>
  </article>
  <article id="en-08">
    <author>Aina Kemboja</author>
    <date>2023-06-23</date>
    <headline>Fish cheaper at Tanjung Merbah market</headline>
    <content>
The price of fish at the Tanjung Merbah market fell to RM9.80 a kilogram on Friday. The price was 18 per cent lower than last week.

Fishermen's association chairman Latif Perahun said good weather had increased supply. He said the price of prawns also fell to RM24 a kilogram, while the price of squid remained at RM21.

"We have enough fish for the whole district," he told reporters. The association buys fish from 210 fishermen in four villages. A customer, Devi Arumanan, 44, said she welcomed the new price.

Prices are expected to remain low until August.
    </content>
  </article>
  <article id="en-09">
    <author>Suria Melatih</author>
    <date>2023-07-15</date>
    <headline>Late goal gives Rembiga Rangers 2-1 win</headline>
    <content>
Rembiga Rangers beat Belanti City 2-1 in the Seri Lembayung League on Saturday. Captain Suresh Malayan scored the first goal in the 34th minute.

The visitors equalised through Danial Warisan in the second half. Striker Irfan Gemilau scored the winning goal in the 90th minute.

A total of 1,870 fans watched the match at the district stadium. Coach Peter Anggau said he was satisfied with the performance of the team.

"The players worked hard and deserved this win," he said. Rembiga Rangers are now in third place with 31 points. They will face Jelutih FC in the next match.
    </content>
  </article>
  <article id="en-10">
    <author>Aina Kemboja</author>
    <date>2023-10-21</date>
    <headline>Jelutih FC crowned league champions</headline>
    <content>
Jelutih FC won the Seri Lembayung League after beating Tembira United 4-2 on Saturday. Striker Aiman Terusan scored two goals in the first half.

The visitors equalised through Gopal Nadesan in the 55th minute. Captain Shukri Belian scored two goals in the last ten minutes. A total of 5,600 fans watched the match at the district stadium.

Coach Lee Chun Pak said he was proud of the performance of the team. "We worked hard this season and deserved this trophy," he told reporters. Jelutih FC finished the season in first place with 52 points. The club will receive a prize of RM40,000 next week.
    </content>
  </article>
  <article id="en-11">
    <author>Hafiz Senduk</author>
    <date>2023-05-04</date>
    <headline>Palm oil price falls as production grows</headline>
    <content>
The price of palm oil in Seri Lembayung fell to RM3,410 a tonne on Thursday. The price was 4.7 per cent lower than last month.

Economist Dr. Farah Nuzaini said good weather had increased supply. She said production rose to 12,700 tonnes last month.

"Demand is still weak and supply is too high," she told reporters. A smallholder, Kassim Jeram, 66, said his income had fallen this year. He said the cost of fertiliser was still too high.

Each smallholder will receive aid of RM300 next month. Prices are expected to remain low until July.
    </content>
  </article>
  <article id="en-12">
    <author>Joanne Tiong Ai Lin</author>
    <date>2023-11-08</date>
    <headline>Tanjung Merbah school closed for repairs</headline>
    <content>
A school in Tanjung Merbah was closed on Wednesday because its roof was damaged. A total of 328 pupils were moved to the nearest school.

Head teacher Mansor Tiram said seven classrooms were damaged, but no pupils or teachers were injured. "The safety of the pupils is our priority," he told reporters.

He said the repair work would begin next week. The project costs RM1.4 million and is expected to be completed within three months.

A father, Koh Seng Huan, 45, said he welcomed the decision. District officers will check 26 more schools this month.
    </content>
  </article>
  <article id="en-13">
    <author>Daniel Foo Kar Wen</author>
    <date>2023-09-07</date>
    <headline>Padang Rembiga pupils win science prize</headline>
    <content>
Four pupils from Padang Rembiga won the district science prize on Thursday. They built a water filter from sand and coconut shells.

A total of 37 schools took part in the competition this year. Head teacher Saadiah Kalam said she was proud of her pupils.

"They worked hard for five months and deserved this prize," she told reporters. The school will receive RM5,000 to buy new books.

A pupil, Nur Iman Safiya, 12, said she wanted to become an engineer. The team will attend the state competition in October.
    </content>
  </article>
  <article id="en-14">
    <author>Suria Melatih</author>
    <date>2023-05-30</date>
    <headline>Dengue cases rise to 86 in Pekan Jelutih</headline>
    <content>
The number of dengue cases in Pekan Jelutih rose to 86 on Tuesday. The number was 21 per cent higher than last month.

Health officer Dr. Naveen Rajadas said 14 patients were still in hospital. He said the patients were from 60 families in three villages. "We have enough doctors and medicine for all patients," he said.

Health officers will check 1,300 houses this week. The town clinic is now open every day from 8 am to 10 pm. A resident, Sabri Gelam, 42, said his two children had a fever. Residents are advised to clean their houses and drains every week.
    </content>
  </article>
  <article id="en-15">
    <author>Meena Thiruvel</author>
    <date>2023-03-19</date>
    <headline>Merbah Mariners draw with Jelutih FC</headline>
    <content>
Merbah Mariners drew 2-2 with Jelutih FC in the Seri Lembayung League on Sunday. Captain Ravi Kandasan scored the first goal in the 18th minute.

The visitors scored two goals in the second half, but the home team equalised through Amir Sahlun in the 88th minute. A total of 1,450 fans watched the match in heavy rain.

Coach Idris Panjaran said he was disappointed with the performance of his players. "We made too many mistakes in the second half," he said.

Merbah Mariners are now in fifth place with 13 points. They will face Kerinang Eagles in the next match.
    </content>
  </article>
  <article id="en-16">
    <author>Suria Melatih</author>
    <date>2023-12-05</date>
    <headline>Palm oil at highest price this year</headline>
    <content>
The price of palm oil in Seri Lembayung rose to RM4,150 a tonne on Tuesday. The price was 5.3 per cent higher than last month.

Smallholders' association chairman Datuk Osman Kelubi said heavy rain had reduced supply. He said production fell to 9,150 tonnes in November.

"We need more lorries to send the fruit to the mill," he told reporters. A smallholder, Teh Kim Swee, 62, said his income had increased this year.

However, the cost of transport also rose by 9 per cent. Prices are expected to remain high until February.
    </content>
  </article>
  <article id="en-17">
    <author>Aina Kemboja</author>
    <date>2023-01-16</date>
    <headline>Palm oil price rises to RM3,920 a tonne</headline>
    <content>
The price of palm oil in Seri Lembayung rose to RM3,920 a tonne on Monday. The price was 2.4 per cent higher than last week.

Sawit Tembira Sdn. Bhd. manager Rahim Kedawang said floods had reduced supply. He said production fell to 8,400 tonnes last month. "Demand is still strong but supply is not enough," he told reporters.

The mill buys fruit from 620 smallholders in the district. A smallholder, Jamil Sarkawan, 60, said his income had increased this month. However, the cost of fertiliser also rose by 6 per cent. Prices are expected to remain high until March.
    </content>
  </article>
  <article id="en-18">
    <author>Aina Kemboja</author>
    <date>2023-11-20</date>
    <headline>Lubuk Semarin flood victims return home</headline>
    <content>
A total of 265 flood victims in Lubuk Semarin returned home on Monday. The water level of the river fell to 3.1 metres last night. Welfare officer Norlida Basiran said four relief centres had been closed.

She said the victims were from 71 families in three villages. Each family will receive aid of RM650 this week.

"We need more workers to clean the houses," she said. A resident, Muthu Perumalai, 61, said his furniture was damaged in the floods. The main road to the village has been reopened to all vehicles.
    </content>
  </article>
  <article id="en-19">
    <author>Hafiz Senduk</author>
    <date>2023-03-02</date>
    <headline>Storm damages 57 houses in Tanjung Merbah</headline>
    <content>
A total of 57 houses were damaged after a storm hit Tanjung Merbah on Thursday. Strong winds and heavy rain began at about 4.30 pm.

Village head Ismail Tobeng said 130 people were evacuated to a relief centre. He said no residents were injured in the storm.

"We need more workers to repair the roofs," he said. A resident, Lim Kooi Heng, 64, said a tree fell on his car. Each family will receive aid of RM800 next week.

Repair work is expected to be completed within two weeks. Fishermen are advised not to go to sea until Saturday.
    </content>
  </article>
  <article id="en-20">
    <author>Meena Thiruvel</author>
    <date>2023-12-12</date>
    <headline>Lorry crash blocks Simpang Gerunai road</headline>
    <content>
The main road at Simpang Gerunai was closed for seven hours after an accident on Tuesday. A lorry carrying 15 tonnes of sand overturned at about 6.15 am.

Police officer Ghazali Rondan said the driver was slightly injured. He said the queue of vehicles reached 4.5 kilometres.

"The road was wet and the lorry was too fast," he told reporters. A teacher, Anita Joseram, 38, said she arrived at school two hours late.

The road was reopened to all vehicles in the afternoon. Drivers are advised to slow down during heavy rain.
    </content>
  </article>
  <article id="en-21">
    <author>Hafiz Senduk</author>
    <date>2023-02-02</date>
    <headline>New clinic opens in Lubuk Semarin</headline>
    <content>
A new clinic costing RM3.2 million was opened in Lubuk Semarin on Thursday. The clinic will benefit 4,800 residents in seven villages.

District health officer Dr. Suraya Hamdun said the clinic had two doctors and six nurses. She said the clinic could treat 120 patients a day. "The health of the residents is our priority," she told reporters.

Previously, the journey to the nearest clinic took one hour. A resident, Halimah Pauhan, 67, said she welcomed the new clinic. The clinic is open every day from 8 am to 5 pm. The district will build two more clinics next year.
    </content>
  </article>
  <article id="en-22">
    <author>Daniel Foo Kar Wen</author>
    <date>2023-09-03</date>
    <headline>Semarin Town held by Telipar Athletic</headline>
    <content>
Semarin Town drew 1-1 with Telipar Athletic in the Seri Lembayung League on Sunday. Striker Khairul Demang scored the first goal in the 41st minute.

The home team played with ten players after Ong Teik Sun received a red card. The visitors equalised through Mazlan Turi in the 79th minute.

A total of 960 fans watched the match at the town field. Coach Bakri Senawi said he was disappointed with the result.

"We made too many mistakes and lost two points," he told reporters. Semarin Town are now in sixth place with 28 points. They will face Belanti City in the next match.
    </content>
  </article>
  <article id="en-23">
    <author>Aina Kemboja</author>
    <date>2023-02-11</date>
    <headline>Tembira United beat Selindu Rovers 3-1</headline>
    <content>
Tembira United beat Selindu Rovers 3-1 in the Seri Lembayung League on Saturday. Striker Hakim Rosdani scored the first goal in the 12th minute.

The visitors equalised through Jason Tiew before half-time. The home team scored two goals in the second half.

A total of 2,300 fans watched the match at the district stadium. Coach Zulkarnain Medan said he was satisfied with the performance of his players. "We worked hard and deserved the three points," he told reporters.

Tembira United are now in second place with 10 points. They will face Merbah Mariners in the next match.
    </content>
  </article>
  <article id="en-24">
    <author>Aina Kemboja</author>
    <date>2023-08-11</date>
    <headline>Flash floods hit Pekan Jelutih shops</headline>
    <content>
A total of 43 shops were damaged after flash floods hit Pekan Jelutih on Friday. Heavy rain for three hours caused the main drain to overflow. The town recorded 118 millimetres of rain that morning.

Council president Dato' Fauzi Kelanang said 75 people were evacuated to a relief centre. "We will build a new drain next year," he told reporters. A trader, Wong Siew Lan, 52, said the water entered her shop very quickly.

The main road to the market was closed for five hours. Each trader will receive aid of RM1,200 next month. Repair work is expected to be completed within ten days.
    </content>
  </article>
  <article id="en-25">
    <author>Suria Melatih</author>
    <date>2023-04-28</date>
    <headline>Kerinang Eagles go top of the league</headline>
    <content>
Kerinang Eagles beat Semarin Town 2-0 in the Seri Lembayung League on Friday. Striker Faiz Lokmani scored the first goal in the 27th minute.

Captain Tan Boon Yik scored the second goal in the 71st minute. The visitors played with ten players after Rizal Komeng received a red card.

A total of 3,100 fans watched the match on the island. Coach Samad Berahin said he was proud of the performance of his players.

"We want to win the league this season," he told reporters. Kerinang Eagles are now in first place with 25 points. They will face Rembiga Rangers in the next match.
    </content>
  </article>
  <article id="en-26">
    <author>Hafiz Senduk</author>
    <date>2023-02-27</date>
    <headline>Pulau Sentigar jetty to be rebuilt</headline>
    <content>
The old wooden jetty at Pulau Sentigar will be replaced this year. The project costs RM5.7 million and is expected to be completed within nine months. Marine engineer Dr. Hisham Pelantar said the work would begin in April.

He said the new jetty could receive two ferries at the same time. "The old jetty is no longer safe for passengers," he said. The project will benefit 1,900 residents on the island.

A fisherman, Awang Lautin, 59, said he needed a place for his boat. Passengers are advised to use the temporary jetty near the school.
    </content>
  </article>
  <article id="en-27">
    <author>Suria Melatih</author>
    <date>2023-12-16</date>
    <headline>Floods hit Padang Rembiga, 529 evacuated</headline>
    <content>
A total of 529 people were evacuated after floods hit Padang Rembiga on Saturday. Heavy rain for two days caused Sungai Telipar to overflow. Rescue chief Hamidah Sulong said five relief centres had been opened.

She said the victims were from 137 families in six villages. The water level of the river rose to 8.3 metres this morning. "The safety of the victims is our priority," she said.

A farmer, Yusof Marikan, 55, said his vegetables were damaged in the floods. The district weather office issued a new heavy rain warning at noon. Residents are advised to stay away from the river until Tuesday.
    </content>
  </article>
  <article id="en-28">
    <author>Daniel Foo Kar Wen</author>
    <date>2023-04-04</date>
    <headline>Hot weather dries wells in Permatang Sulir</headline>
    <content>
Hot weather has dried the wells in four villages in Permatang Sulir. The area recorded only 9 millimetres of rain last month.

Water officer Junaidah Perigi said 310 families needed clean water. She said the water level of the dam fell to 14.6 metres on Tuesday. "We need more lorries to send water to the villages," she told reporters.

A farmer, Embong Salikin, 63, said his rice field was too dry. Hot weather is expected to continue until May. Residents are advised to save water and not to burn rubbish.
    </content>
  </article>
  <article id="en-29">
    <author>Hafiz Senduk</author>
    <date>2023-02-22</date>
    <headline>Chillies cost more at Pekan Jelutih market</headline>
    <content>
The price of chillies at the Pekan Jelutih market rose to RM16.50 a kilogram on Wednesday. The price was 32 per cent higher than last month.

Traders' association chairman Goh Ah Leck said heavy rain had reduced supply. He said the price of tomatoes also rose to RM7.20 a kilogram.

"We need more vegetables from other districts," he said. A trader, Rokiah Lembut, 49, said her income had fallen this month.

District officers will check prices at 85 stalls this week. Prices are expected to remain high until April.
    </content>
  </article>
  <article id="en-30">
    <author>Joanne Tiong Ai Lin</author>
    <date>2023-05-17</date>
    <headline>Heavy rain warning for Pulau Kerinang</headline>
    <content>
The district weather office issued a heavy rain warning for Pulau Kerinang on Wednesday. Its director, Dr. Kavitha Selvarasu, said strong winds were expected to continue until Sunday.

She said the waves could reach 3.5 metres. The winds could reach 60 kilometres an hour. The island recorded 142 millimetres of rain last week. "The safety of the residents is our priority," she told reporters.

Two relief centres will be opened if floods hit the island. A fisherman, Daud Serimin, 47, said he had moved his boat. Residents are advised to stay away from the beach this week.
    </content>
  </article>
  <article id="en-31">
    <author>Aina Kemboja</author>
    <date>2023-10-09</date>
    <headline>Chicken price up in Kuala Tembira</headline>
    <content>
The price of chicken at the Kuala Tembira market rose to RM10.90 a kilogram on Monday. The price was 12.5 per cent higher than last year.

Ternak Belanti Sdn. Bhd. manager Yap Mun Tho said hot weather had reduced supply. He said the price of eggs also rose by 8 per cent. "Our costs are too high and supply is not enough," he said.

Long queues formed outside the market before the gates opened. A trader, Zaiton Merpai, 57, said her income had fallen this week. District officers will check prices at 64 stalls next week. Prices are expected to remain high until December.
    </content>
  </article>
  <article id="en-32">
    <author>Aina Kemboja</author>
    <date>2023-06-06</date>
    <headline>Selindu Rovers appoint new coach</headline>
    <content>
Selindu Rovers appointed Harun Setapa as their new coach on Tuesday. Club president Datuk Chong Wai Lok said the contract was for two years.

He said he was disappointed with the performance of the team this season. Selindu Rovers are now in eighth place with 11 points. The former goalkeeper once ran a bicycle shop near the stadium.

"We need more young players in this team," Harun told reporters. The club will receive RM150,000 from Kayu Selindu Sdn. Bhd. next month. A fan, Nasir Kuntan, 39, said he welcomed the decision. They will face Semarin Town in the next match.
    </content>
  </article>
  <article id="en-33">
    <author>Aina Kemboja</author>
    <date>2023-05-20</date>
    <headline>Belanti City thrash Telipar Athletic 5-0</headline>
    <content>
Belanti City beat Telipar Athletic 5-0 in the Seri Lembayung League on Saturday. Striker Nazmi Helang scored three goals in the first half.

Captain Vincent Jugah scored the fourth goal in the 63rd minute. The visitors then put the ball into their own net. A total of 1,240 fans watched the match at the district stadium.

Coach Rosli Kandar said he was proud of his young players. "This is our best performance this season," he told reporters. Belanti City are now in fourth place with 22 points.
    </content>
  </article>
  <article id="en-34">
    <author>Aina Kemboja</author>
    <date>2023-06-15</date>
    <headline>Sungai Telipar bridge opens to traffic</headline>
    <content>
A new bridge costing RM27.6 million was opened at Sungai Telipar on Thursday. The bridge will benefit 9,200 residents in twelve villages.

Project director Datuk Zainab Orkina said the journey to the town now took 15 minutes. Previously, the journey by ferry took one hour.

She said 4,000 vehicles were expected to use the bridge every day. "We will build a new road to the market next year," she told reporters. A trader, Hassan Titian, 54, said he welcomed the new bridge.

The old ferry service will end in July. Drivers are advised to obey the speed limit on the bridge.
    </content>
  </article>
  <article id="en-35">
    <author>Daniel Foo Kar Wen</author>
    <date>2023-01-24</date>
    <headline>Flood victims in Bukit Selindu rise to 738</headline>
    <content>
The number of flood victims in Bukit Selindu rose to 738 on Tuesday. Heavy rain since Sunday caused Sungai Keranjit to overflow. Rescue chief Azhar Mendali said six relief centres had been opened.

He said the victims were from 184 families in eight villages. Several farmers moved their cattle to a field behind the mosque. The water level of the river rose to 7.2 metres last night.

"We need more boats to help the residents," he told reporters. Two schools were closed because the water had entered the classrooms. Residents are advised to stay away from the river until Friday.
    </content>
  </article>
  <article id="en-36">
    <author>Aina Kemboja</author>
    <date>2023-03-27</date>
    <headline>Bukit Selindu gets new school</headline>
    <content>
A new school costing RM11.8 million was opened in Bukit Selindu on Monday. The school will benefit 540 pupils in five villages.

District education officer Kamal Ariffudin said the school had 18 classrooms. It also has a library and a football field. He said 32 teachers had started work last week.

"The education of our children is our priority," he told reporters. Previously, the journey to the nearest school took 45 minutes.

A mother, Letchumi Varadan, 36, said she welcomed the new school. Each pupil will receive aid of RM100 this month.
    </content>
  </article>
  <article id="en-37">
    <author>Aina Kemboja</author>
    <date>2023-07-26</date>
    <headline>Island school receives 48 computers</headline>
    <content>
A school in Pulau Kerinang received 48 new computers on Wednesday. The computers, costing RM96,000, were donated by Cerdik Lembayung Sdn. Bhd. last month. The project will benefit 215 pupils on the island.

Head teacher Rosnah Kemudi said the school previously had only three computers. She said 12 teachers would attend a course next week. "We need more books for the library," she told reporters.

A pupil, Adam Firhan, 11, said he wanted to become a doctor. The company will help four more schools next year.
    </content>
  </article>
  <article id="en-38">
    <author>Daniel Foo Kar Wen</author>
    <date>2023-08-29</date>
    <headline>New palm oil mill for Padang Rembiga</headline>
    <content>
Ladang Rembiga Sdn. Bhd. will build a new palm oil mill in Padang Rembiga. The project costs RM46.5 million and is expected to be completed within two years. Company chairman Dato' Megat Sulaini said the work would begin in November.

He said the mill would buy fruit from 940 smallholders in the district. "Demand is still strong and we need more workers," he told reporters. The company's production rose by 7.5 per cent last year.

A smallholder, Aminah Tualang, 53, said she welcomed the project. She said the journey to the nearest mill now took two hours. The price of palm oil rose to RM3,680 a tonne on Tuesday.
    </content>
  </article>
  <article id="en-39">
    <author>Suria Melatih</author>
    <date>2023-04-12</date>
    <headline>Landslide closes Hulu Keranjit road</headline>
    <content>
The main road to Hulu Keranjit was closed to all vehicles after a landslide on Wednesday. Heavy rain since Monday caused the slope to collapse.

District engineer Shahrul Batuan said 80 metres of the road was damaged. He said no drivers were injured in the incident. Two excavators arrived from a nearby quarry shortly after dawn.

"We need more lorries to move the soil," he told reporters. Repair work is expected to be completed within six weeks. A driver, Bala Sinnaturai, 48, said the journey to the town now took two hours. Drivers are advised to use the old road through Bukit Selindu.
    </content>
  </article>
  <article id="en-40">
    <author>Suria Melatih</author>
    <date>2023-07-10</date>
    <headline>Durian prices fall in Bukit Selindu</headline>
    <content>
The price of durians at the Bukit Selindu market fell to RM13 a kilogram on Monday. The price was 35 per cent lower than last year.

Farmers' association chairman Phang Yoon Fah said good weather had increased supply. He said production rose to 470 tonnes this season. "We need more customers from other districts," he said.

A trader, Mariam Dusuni, 46, said she sold 300 fruits a day. The market will stay open until midnight this month. Prices are expected to remain low until September.
    </content>
  </article>
</articles>
